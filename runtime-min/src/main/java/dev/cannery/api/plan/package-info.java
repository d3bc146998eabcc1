/**
 * The half of a plugin that runs in the build: an options record, and a factory that turns options and input tables
 * into output tables or problems.
 */
@NullMarked
package dev.cannery.api.plan;

import org.jspecify.annotations.NullMarked;
