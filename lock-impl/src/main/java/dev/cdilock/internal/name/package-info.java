/** Compiles name templates against a method's declared types, and expands them with a call's arguments. */
@NullMarked
package dev.cdilock.internal.name;

import org.jspecify.annotations.NullMarked;
