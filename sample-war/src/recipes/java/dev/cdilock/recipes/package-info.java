/** The code of {@code docs/recipes.md}. It is compiled and tested, and is not part of the WAR. */
@NullMarked
package dev.cdilock.recipes;

import org.jspecify.annotations.NullMarked;
