/** The MicroProfile readiness check that follows Redis. */
@NullMarked
package dev.cdilock.internal.health;

import org.jspecify.annotations.NullMarked;
