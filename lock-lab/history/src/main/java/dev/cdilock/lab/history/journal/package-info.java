/** What the clients record and share, in memory-mapped files that outlive a killed process. */
@NullMarked
package dev.cdilock.lab.history.journal;

import org.jspecify.annotations.NullMarked;
