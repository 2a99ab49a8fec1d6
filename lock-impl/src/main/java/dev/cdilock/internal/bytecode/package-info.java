/** Reads from class files what a method calls, and with which values. It knows nothing of locks or containers. */
@NullMarked
package dev.cdilock.internal.bytecode;

import org.jspecify.annotations.NullMarked;
