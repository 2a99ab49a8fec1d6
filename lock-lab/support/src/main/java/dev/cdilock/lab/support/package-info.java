/** Child processes and free ports, for the tests of every module. It needs only the JDK, so any module can have it. */
package dev.cdilock.lab.support;
