/** The binary log of MySQL and MariaDB. */
@NullMarked
package dev.cannery.cdc.internal.mysql;

import org.jspecify.annotations.NullMarked;
