package io.restrace.test;

/** Carries a failed test's lookups in its failure, where every build tool and IDE shows them. */
final class LookupReport extends Exception {
  private static final long serialVersionUID = 1L;

  LookupReport(String report) {
    super(report, null, false, false);
  }
}
