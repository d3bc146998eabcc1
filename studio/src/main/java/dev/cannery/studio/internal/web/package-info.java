/** The page as one HTML text, and the guarded server that hands it out. */
@NullMarked
package dev.cannery.studio.internal.web;

import org.jspecify.annotations.NullMarked;
