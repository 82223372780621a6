/** What differs between Java 8 and later versions, and the JDK internals that restrace reads. */
package io.restrace.jvm;
