/** The dish-stock sample: its connections to Redis and to the database. */
@NullMarked
package dev.cdilock.sample;

import org.jspecify.annotations.NullMarked;
