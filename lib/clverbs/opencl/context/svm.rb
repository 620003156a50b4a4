# frozen_string_literal: true

module OpenCL
  # Shared virtual memory.
  class Context
    # Shared virtual memory, of undefined contents. The options are `flags:` and `alignment:`.
    def svm_alloc(size, options = nil)
      options = Options.check(options, %i[flags alignment])
      flags = Options.flags(options[:flags])
      flags |= Mem::READ_WRITE if flags.nobits?(Mem::READ_ONLY | Mem::WRITE_ONLY)
      region = native_allocate_svm(flags, Options.size(size, "the size of SVM"), Options.size_at(options, :alignment))
      # A second object for this context, which releasing this one leaves usable.
      SVMPointer.new(region, native_twin)
    end

    # Frees the whole allocation, once the commands that use it have ended.
    def svm_free(pointer) = SVM.find(pointer).free
  end
end
