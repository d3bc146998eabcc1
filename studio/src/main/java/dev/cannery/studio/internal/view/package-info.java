/** What the page shows, as records that become its JSON. */
@NullMarked
package dev.cannery.studio.internal.view;

import org.jspecify.annotations.NullMarked;
