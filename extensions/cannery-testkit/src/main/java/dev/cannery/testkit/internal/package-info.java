/** How the testkit builds and runs a node. */
@NullMarked
package dev.cannery.testkit.internal;

import org.jspecify.annotations.NullMarked;
