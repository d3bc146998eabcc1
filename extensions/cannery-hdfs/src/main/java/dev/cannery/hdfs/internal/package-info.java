/** Files in Hadoop's distributed file system. */
@NullMarked
package dev.cannery.hdfs.internal;

import org.jspecify.annotations.NullMarked;
