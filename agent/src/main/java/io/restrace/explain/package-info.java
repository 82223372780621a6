/** Says why a lookup went wrong, from the loaders' roots and off the application's threads. */
package io.restrace.explain;
