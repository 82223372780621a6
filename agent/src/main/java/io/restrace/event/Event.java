package io.restrace.event;

/** One record of a trace. */
public interface Event {}
