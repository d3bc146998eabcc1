/**
 * The half of a plugin that runs in the jar. Generated code calls a runtime's public constructor with its context and
 * then the arguments that its factory gave. Nothing here names an engine. Only Cannery implements the contexts
 * and what they hand out, so these may gain methods.
 */
@NullMarked
package dev.cannery.api.run;

import org.jspecify.annotations.NullMarked;
