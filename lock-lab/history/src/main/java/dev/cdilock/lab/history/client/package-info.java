/** The child JVM: threads that use every lock mode through the public API, and record what they are told. */
@NullMarked
package dev.cdilock.lab.history.client;

import org.jspecify.annotations.NullMarked;
