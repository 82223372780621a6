package io.restrace.capture;

import io.restrace.event.Outcome;
import io.restrace.jvm.Jvm;
import io.restrace.loaders.LoaderRef;
import io.restrace.loaders.Site;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lookup in progress. It works out the path from what each woven call returns: a loader is a
 * step when it searched, or when its answer is one that no loader it asked had given.
 */
final class Call {
  final long id;
  final @Nullable String name;
  final long enclosing;
  final long time = System.currentTimeMillis();
  final long startNanos = System.nanoTime();
  final List<Answer> steps = new ArrayList<>(4);

  /** The first call on a loader. */
  @Nullable Frame asked;

  /** The step behind what the latest call returned, or failed to open. */
  @Nullable Answer source;

  /** A step whose URL was opened, and gave no stream. */
  private @Nullable Answer unreadable;

  @Nullable Listing listing;

  /** Whether the real lookup comes later, and is recorded then. */
  boolean deferred;

  Call(long id, @Nullable String name, @Nullable Frame outer) {
    this.id = id;
    this.name = name;
    this.enclosing = outer == null || outer.call == null ? 0 : outer.call.id;
  }

  /** Returns how many steps there are so far. */
  int entered(Frame frame) {
    if (asked == null && frame.isOnLoader()) {
      asked = frame;
    }
    return steps.size();
  }

  /** Takes note of how a call ended. Returns what it should return instead, or null. */
  @Nullable Object observe(
      Frame frame, @Nullable Object result, @Nullable Throwable thrown, Recorder recorder) {
    if (thrown != null) {
      source = null;
      if (frame.isOnLoader() && stepWith(thrown) == null) {
        answer(frame, Outcome.ERROR, thrown, recorder);
      }
    } else if (result == null) {
      missed(frame, recorder);
    } else if (frame.site.result == Site.Result.ENUMERATION) {
      return listed(frame, result, recorder);
    } else {
      source =
          frame.site.result == Site.Result.STREAM
              ? streamed(frame, result, recorder)
              : located(frame, result, recorder);
      if (frame.parent != null && frame.parent.call != this) {
        frame.parent.nested = source;
      }
    }
    return null;
  }

  private void missed(Frame frame, Recorder recorder) {
    Answer opened = openedStep(frame);
    if (opened != null) {
      unreadable = opened;
    }
    source = frame.site.result == Site.Result.STREAM ? unreadable : null;
    if (!frame.isOnLoader()) {
      return;
    }
    // A search has the last word on its own loader: it may hold back what it came across.
    if (steps.size() == frame.firstStep
        || (frame.site.role == Site.Role.SEARCH
            && steps.get(steps.size() - 1).loader == recorder.loaders.ref(frame.receiver))) {
      Answer answer = answer(frame, Outcome.MISSING, null, recorder);
      answer.closed = answer.loader.isClosed();
    }
  }

  private @Nullable Answer located(Frame frame, Object url, Recorder recorder) {
    Answer handedOn = stepWith(url);
    if (handedOn != null || !frame.isOnLoader()) {
      return handedOn;
    }
    Answer answer = answer(frame, Outcome.FOUND, url, recorder);
    answer.origin = url;
    return answer;
  }

  private @Nullable Answer streamed(Frame frame, Object stream, Recorder recorder) {
    Answer answer = stepWith(stream);
    if (answer == null) {
      answer = openedStep(frame);
    }
    if (answer == null
        && source != null
        && source.value instanceof InputStream
        && steps.indexOf(source) >= frame.firstStep
        && frame.openedNamesake() == null) {
      // It wraps, or has read, the stream that it was given last.
      answer = source;
    }
    if (answer == null && frame.isOnLoader()) {
      Object origin = originOf(frame, stream, recorder);
      answer = answer(frame, Outcome.FOUND, stream, recorder);
      answer.origin = origin;
    }
    if (answer != null) {
      answer.value = stream;
    }
    return answer;
  }

  /** The origin of a stream that the frame's loader opened by its own means. */
  private static @Nullable Object originOf(Frame frame, Object stream, Recorder recorder) {
    Answer nested = frame.nested;
    if (nested != null && (nested.value == stream || frame.hasOpened(nested.value))) {
      return nested.origin;
    }
    if (frame.name == null) {
      return null;
    }
    if (frame.module != null && frame.receiver instanceof ClassLoader) {
      return Jvm.CURRENT.moduleResource((ClassLoader) frame.receiver, frame.module, frame.name);
    }
    String known = recorder.loaders.ref(frame.receiver).streamOrigin(frame.name, stream);
    return known != null ? known : frame.openedNamesake();
  }

  private @Nullable Object listed(Frame frame, Object enumeration, Recorder recorder) {
    if (frame.isOnLoader() && steps.size() == frame.firstStep) {
      answer(frame, Outcome.ENUMERATION, null, recorder);
    }
    if (listing == null) {
      listing = new Listing(id, enclosing, recorder);
    }
    return deferred
        ? null
        : listing.watch(
            enumeration, frame.isOnLoader() ? recorder.loaders.ref(frame.receiver) : null);
  }

  /** Adds the frame's loader to the path, or amends its step if that is the latest one. */
  private Answer answer(Frame frame, Outcome outcome, @Nullable Object value, Recorder recorder) {
    LoaderRef loader = recorder.loaders.ref(frame.receiver);
    Answer answer = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    // A found step is amended only from within; a later miss must not erase it.
    if (answer == null
        || answer.loader != loader
        || (answer.outcome == Outcome.FOUND
            && steps.size() == frame.firstStep
            && outcome != Outcome.FOUND)) {
      answer = new Answer(loader);
      steps.add(answer);
    }
    answer.outcome = outcome;
    answer.value = value;
    answer.origin = null;
    return answer;
  }

  private @Nullable Answer stepWith(Object value) {
    for (int i = steps.size() - 1; i >= 0; i--) {
      if (steps.get(i).value == value) {
        return steps.get(i);
      }
    }
    return null;
  }

  /** The step whose URL the frame went on to open. */
  private @Nullable Answer openedStep(Frame frame) {
    for (int i = steps.size() - 1; i >= 0; i--) {
      if (frame.hasOpened(steps.get(i).origin)) {
        return steps.get(i);
      }
    }
    return null;
  }
}
