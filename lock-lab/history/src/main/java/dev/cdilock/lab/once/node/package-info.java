/** The application that handles the messages, on Weld SE, with Narayana and Agroal where it has a database. */
@NullMarked
package dev.cdilock.lab.once.node;

import org.jspecify.annotations.NullMarked;
