/** Runs a generated pipeline from your own Java code. The packages below this one are the plugin API. */
@NullMarked
package dev.cannery.api;

import org.jspecify.annotations.NullMarked;
