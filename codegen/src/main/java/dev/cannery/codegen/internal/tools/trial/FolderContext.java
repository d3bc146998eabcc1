package dev.cannery.codegen.internal.tools.trial;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Setting;
import dev.cannery.internal.file.FileSystems;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.run.ForwardingContext;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;

/** Has a file source's relative path start at a folder, since one process cannot change its working directory. */
final class FolderContext extends ForwardingContext {
    private final Optional<ReadOptions> file;
    private final Path folder;

    FolderContext(RunContext run, Optional<ReadOptions> file, Path folder) {
        super(run);
        this.file = file;
        this.folder = folder.toAbsolutePath().normalize();
    }

    @Override
    public String resolve(Setting setting) {
        String text = super.resolve(setting);
        boolean moves = file.filter(options -> options.path().equals(setting)).isPresent()
                && FileSystems.scheme(text).isEmpty()
                && !new File(text).isAbsolute()
                && !folder.equals(Path.of("").toAbsolutePath());
        return moves ? folder + File.separator + text : text;
    }
}
