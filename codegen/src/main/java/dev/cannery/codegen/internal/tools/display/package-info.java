/** Plans and rows as text for a terminal. Nothing that a user's data or names hold can steer it. */
@NullMarked
package dev.cannery.codegen.internal.tools.display;

import org.jspecify.annotations.NullMarked;
