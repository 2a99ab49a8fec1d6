/** Finds the ways of watching a node that the container offers, and connects them to it. */
@NullMarked
package dev.cdilock.internal.monitor;

import org.jspecify.annotations.NullMarked;
