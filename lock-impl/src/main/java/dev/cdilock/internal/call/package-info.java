/** The rules of one locked call, which methods and blocks share: when it releases, commits and reports a loss. */
@NullMarked
package dev.cdilock.internal.call;

import org.jspecify.annotations.NullMarked;
