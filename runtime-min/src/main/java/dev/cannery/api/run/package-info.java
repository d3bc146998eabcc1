/**
 * The half of a plugin that runs in the jar. Generated code calls a runtime's public constructor with its context and
 * then the arguments that its factory gave. Nothing here names an engine.
 */
@NullMarked
package dev.cannery.api.run;

import org.jspecify.annotations.NullMarked;
