/** An application's start and stop: it finds the Redis, the settings and the database, and runs the node. */
@NullMarked
package dev.cdilock.internal.cdi.boot;

import org.jspecify.annotations.NullMarked;
