/**
 * The entry points, which are on the application's class path and so do next to nothing: they hand
 * over to the rest of restrace, in its private loader.
 */
package io.restrace.boot;
