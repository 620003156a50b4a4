# frozen_string_literal: true

raise LoadError, "clverbs and the opencl_ruby_ffi gem both define OpenCL, so one process cannot load both. clverbs " \
                 "stands in for that gem: uninstall it, or see docs/migrating.md if another gem depends on it."
