/** The HTTP routes, their bodies and their errors. */
@NullMarked
package dev.cdilock.sample.web;

import org.jspecify.annotations.NullMarked;
