/** Starts servers and clients, injects faults on a seeded schedule, and reports what the rules found. */
@NullMarked
package dev.cdilock.lab.history.run;

import org.jspecify.annotations.NullMarked;
