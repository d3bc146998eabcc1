/** The files of a build: the pipelines that it reads, the Java that it writes, and the jar that it links. */
@NullMarked
package dev.cannery.codegen.internal.tools.build;

import org.jspecify.annotations.NullMarked;
