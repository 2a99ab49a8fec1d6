/** Throw-away databases. Whoever starts one brings its JDBC driver. */
package dev.cdilock.lab.support.database;
