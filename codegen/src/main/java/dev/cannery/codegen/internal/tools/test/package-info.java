/** A pipeline's own {@code tests}: read and checked with the build, run as trials, and recorded back into the YAML. */
@NullMarked
package dev.cannery.codegen.internal.tools.test;

import org.jspecify.annotations.NullMarked;
