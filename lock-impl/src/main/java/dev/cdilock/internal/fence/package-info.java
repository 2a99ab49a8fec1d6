/** The fence in the database: a row for each name, which a transaction reads when it joins and changes when it commits. */
@NullMarked
package dev.cdilock.internal.fence;

import org.jspecify.annotations.NullMarked;
