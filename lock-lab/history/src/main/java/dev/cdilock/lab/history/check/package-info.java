/** The rules that a finished history must obey. Nothing here does I/O. */
@NullMarked
package dev.cdilock.lab.history.check;

import org.jspecify.annotations.NullMarked;
