/** Ties a lease to the transaction that a locked body runs in. Loads without JTA, and then does nothing. */
@NullMarked
package dev.cdilock.internal.jta;

import org.jspecify.annotations.NullMarked;
