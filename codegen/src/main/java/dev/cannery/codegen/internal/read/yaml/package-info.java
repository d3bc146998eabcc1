/** YAML 1.2 as a tree that remembers where each piece was written. */
@NullMarked
package dev.cannery.codegen.internal.read.yaml;

import org.jspecify.annotations.NullMarked;
