/** The agent's own threads, and the queue between them and the application's. */
package io.restrace.threads;
