/** Accounts in PostgreSQL, which clients write to behind the library's own fence. */
@NullMarked
package dev.cdilock.lab.history.bank;

import org.jspecify.annotations.NullMarked;
