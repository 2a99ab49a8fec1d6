/** Dishes and their stock. Read {@link dev.cdilock.sample.stock.Kitchen} first: it holds the locking patterns. */
@NullMarked
package dev.cdilock.sample.stock;

import org.jspecify.annotations.NullMarked;
