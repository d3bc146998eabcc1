/**
 * The half of a plugin that runs in the build: an options record, and a factory that turns options and input tables
 * into output tables or problems. Only Cannery implements {@code Planning} and {@code OutputTable}, so they may gain
 * methods.
 */
@NullMarked
package dev.cannery.api.plan;

import org.jspecify.annotations.NullMarked;
