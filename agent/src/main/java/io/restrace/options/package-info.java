/** What the user asked for: the one option table, its parser, and the filters that it defines. */
package io.restrace.options;
