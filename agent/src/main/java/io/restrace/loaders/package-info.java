/**
 * What is known about loaders: which of their methods to watch, and their labels and roots. What is
 * particular to one server is one {@link io.restrace.loaders.LoaderKind}, named after it.
 */
package io.restrace.loaders;
