/** Files in Amazon S3, and in stores that speak its protocol. */
@NullMarked
package dev.cannery.s3.internal;

import org.jspecify.annotations.NullMarked;
