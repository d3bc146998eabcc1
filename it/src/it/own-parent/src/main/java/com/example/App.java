package com.example;

import com.example.generated.ShoutPipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;

public final class App {
    public static void main(String[] arguments) {
        Summary summary = new ShoutPipeline().run(new RunOptions().param("input", "words.csv"));
        System.out.println(summary.node("out").out() + " written");
    }

    public static String shout(String word) {
        return word + "!";
    }
}
