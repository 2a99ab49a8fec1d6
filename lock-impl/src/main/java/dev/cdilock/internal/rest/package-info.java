/** Answers a lock failure in a Jakarta REST resource with 503. */
@NullMarked
package dev.cdilock.internal.rest;

import org.jspecify.annotations.NullMarked;
