# frozen_string_literal: true

require "clverbs"
require "minitest"
require "rbs"
require "rbs/test"
require "set"

# Checks the calls that tests make against sig/. `rake types` and `rake test:rdma` load this after the tests.
#
# It stands in for rbs/test/setup, which hooks a class at its `end` keyword and so misses those that the extension or
# a table defines.
module TypeChecker
  NAME = Module.instance_method(:name)

  ENVIRONMENT = RBS::EnvironmentLoader.new.then do |loader|
    loader.add(path: Pathname(__dir__).join("../../sig"))
    RBS::Environment.from_loader(loader).resolve_type_names
  end

  # CLVERBS_TYPED names the only namespaces to check, which spares an emulated guest the loading of the others.
  NAMESPACES = ENV.fetch("CLVERBS_TYPED", "OpenCL RDMA Clverbs").split

  # What is loaded on first use has to be there before its methods can be hooked.
  SOURCES = {
    "OpenCL" => "opencl/**/*.rb", "RDMA" => "rdma/{*,probe/*}.rb",
    "Clverbs" => "{cli,output,child,spelling,doctor,health,burn,fabric,mpi,peak,rank,trace}{,/**/*}.rb"
  }.freeze
  # Loading this one starts a recording.
  LAUNCHER = File.expand_path("../../lib/clverbs/trace/launch.rb", __dir__)
  RDMA.constants.each { |name| RDMA.const_get(name) }
  Clverbs.constants.each { |name| Clverbs.const_get(name) } if NAMESPACES.include?("Clverbs")
  SOURCES.slice(*NAMESPACES).each_value do |files|
    (Dir[File.expand_path("../../lib/clverbs/#{files}", __dir__)] - [LAUNCHER]).each { |file| require file }
  end
  if NAMESPACES.include?("OpenCL")
    %i[NDArray Linalg Engine MemoryPool ElementwiseKernel ReductionKernel ScanKernel].each { OpenCL.const_get(_1) }
  end

  # Each class and module of the gem's, private ones too, by its name in RBS.
  MODULES = ObjectSpace.each_object(Module).filter_map do |scope|
    name = NAME.bind_call(scope)
    [TypeName("::#{name}"), scope] if name && NAMESPACES.include?(name[/\A\w+/])
  end.to_h

  # The MemoryView protocol has no methods, so no signature can describe the bare exporter that the tests build.
  UNCHECKED = %w[Exporter].freeze

  # Each mismatch, with the first line of a test that caused it.
  @mismatches = {}

  # How one call is judged.
  module Judgement
    def call(receiver, trace)
      # A signature describes the calls that work. Tests make others on purpose, and must see the gem's own error.
      # One that was left by a `break` or a killed thread has no value to judge.
      return if !trace.method_call.return? || repeated?(trace)

      drop_nil_options(trace)
      super
    rescue RBS::Test::Tester::TypeError => e
      # Were it raised, a callback's thread or an `assert_raises` could swallow it.
      TypeChecker.mismatches[e.message[0, 400]] ||= caller.grep(/_test\.rb/).first
    end

    private

    # Under emulation a judgement takes milliseconds, so there a method is judged once for each mix of classes.
    def repeated?(trace)
      return false unless ENV["RDMA_VM"]

      call = trace.method_call
      shape = [*call.arguments, call.return_value].map { _1.is_a?(Hash) ? _1.transform_values(&:class) : _1.class }
      !(@judged ||= Set.new).add?([trace.method_name, shape])
    end

    # Signatures give the trailing Hash of options as keywords. Passing nil for it is passing none.
    def drop_nil_options(trace)
      arguments = trace.method_call.arguments
      overloads = definition.methods.fetch(trace.method_name).method_types
      return unless overloads.all? { |overload| overload.type.has_keyword? }

      arguments.pop if arguments.last.nil? && overloads.any? { _1.type.required_positionals.size < arguments.size }
    end
  end

  # RBS looks a class up by its path, which fails for a private constant.
  module PrivateClasses
    def get_class(name) = MODULES[name] || super
  end

  # RBS names a hook after its method, and has a word for each operator but this one.
  module Power
    def alias_names(target, random) = super(target == :** ? :power : target, random)
  end

  class << self
    attr_reader :mismatches

    def install
      RBS.logger_level = :error
      RBS::Test::Tester::MethodCallTester.prepend(Judgement)
      RBS::Test::TypeCheck.prepend(PrivateClasses)
      RBS::Test::Hook.singleton_class.prepend(Power)
      tester = RBS::Test::Tester.new(env: ENVIRONMENT)
      declared, undeclared = with_methods.partition { |name, _| ENVIRONMENT.class_decls.key?(name) }.map(&:to_h)
      undeclared.each_key { |name| mismatches["#{name} has no signature"] = nil if public?(name) }
      declared.each { |name, scope| compare_methods(tester.builder, name, scope) }
      declared.each_value { |scope| tester.install!(scope, sample_size: 10, unchecked_classes: UNCHECKED) }
      Minitest.after_run { report }
    end

    private

    def with_methods = MODULES.select { |_, scope| own_methods(scope).values.any?(&:any?) }

    def own_methods(scope)
      { instance: scope, singleton: scope.singleton_class }.transform_values { _1.public_instance_methods(false) }
    end

    def public?(name)
      [*name.namespace.path, name.name].reduce(Object) do |scope, inner|
        scope.const_get(inner) if scope&.constants&.include?(inner)
      end
    end

    # A method without a signature would never be checked.
    def compare_methods(builder, name, scope)
      own_methods(scope).each do |kind, methods|
        (methods - builder.public_send(:"build_#{kind}", name).methods.keys).each do |method|
          mismatches["#{name}#{kind == :instance ? "#" : "."}#{method} has no signature"] = nil
        end
      end
    end

    def report
      abort mismatches.map { |message, place| [message, *place].join("\n  at ") }.join("\n") if mismatches.any?
    end
  end

  install
end
