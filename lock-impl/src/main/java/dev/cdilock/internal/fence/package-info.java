/** The fence in the database: a row for each name, which a transaction raises to its lease's token before it reads. */
@NullMarked
package dev.cdilock.internal.fence;

import org.jspecify.annotations.NullMarked;
