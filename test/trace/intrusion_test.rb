# frozen_string_literal: true

require_relative "recorder_case"

# The recorder works inside a script's calls, and neither disturbs the other.
class IntrusionTest < RecorderCase
  def test_naming_a_method_runs_none_of_the_scripts_code
    outcome = record_script!(<<~RUBY, "--ruby")
      class Model
        %i[inspect to_s name singleton_class?].each { |name| define_singleton_method(name) { print name } }
        def self.find = nil
        def save = nil
      end
      Class.new(Model).find
      Model.new.save
    RUBY

    assert_equal ["", 1, 1], [outcome.stdout, *paths.values_at("Model.find", "Model#save")]
  end

  def test_an_interrupt_reaches_a_thread_that_keeps_meeting_new_methods
    record_script! <<~RUBY, "--ruby"
      5.times do
        started = Queue.new
        thread = Thread.new { loop { started.close && Class.new { def run = nil }.new.run } }
        started.pop
        thread.kill.join(20) or exit!
      end
    RUBY
  end

  def test_a_class_in_an_anonymous_module_has_no_address_in_its_name
    record_script! "Module.new.const_set(:Inner, Class.new { def run = nil }).new.run", "--ruby"

    assert_equal 1, paths["(anonymous)#run"]
  end

  def test_a_stray_byte_in_a_name_is_spelled_out
    record_script! 'Object.define_method("a\xFF".b) { nil }.then { send(_1) }', "--ruby"

    assert_equal 1, paths['Object#a\xFF']
  end

  # An interrupt can be delivered in any method, and the recorder would have to drop it.
  def test_a_fibers_first_region_calls_no_ruby_method
    called = []
    watcher = TracePoint.new(:call, :c_call) { |event| called << event.method_id }
    record { Fiber.new { watcher.enable(target_thread: Thread.current) { Clverbs.region(:first) { nil } } }.resume }

    assert_equal %i[region enter leave], called
  end

  def test_a_thread_that_copies_anothers_locals_has_its_own_timeline
    record do
      locals = Thread.current.keys.to_h { |key| [key, Thread.current[key]] }
      region("outer") { Thread.new { locals.each { |key, value| Thread.current[key] = value } && visit("own") }.join }
    end

    assert_equal({ "outer" => 1, "own" => 1 }, paths)
  end

  def test_a_frozen_fiber_runs_its_regions_unrecorded
    assert_equal(42, record { Fiber.new { region("frozen") { 42 } }.freeze.resume })
    assert_empty paths
  end

  def test_another_ractor_names_its_threads
    outcome = record_script! <<~RUBY
      Warning[:experimental] = false
      ractor = Ractor.new { (Thread.current.name = "apart") && Thread.current.name }
      print ractor.respond_to?(:value) ? ractor.value : ractor.take
    RUBY

    assert_equal ["apart", ["main"]], [outcome.stdout, report.threads.map { _1[:name] }]
  end

  def test_following_a_subclass_of_thread_calls_none_of_its_methods
    outcome = record_script! <<~RUBY
      class Worker < Thread
        %i[name status alive? backtrace join].each { |name| define_method(name) { print name } }
      end
      print Worker.new { 42 }.value
    RUBY

    assert_equal ["42", [], 1], [outcome.stdout, report.failures, row("script.rb:4", report.threads)[:count]]
  end

  def test_an_exception_whose_message_raises_harms_no_later_thread
    outcome = record_script! <<~RUBY
      class Mute < StandardError; def message = raise("no message"); end
      Thread.report_on_exception = false
      Thread.new { raise Mute }.then { |thread| Thread.pass while thread.alive? }
      print Thread.new { 42 }.value
    RUBY

    assert_equal ["42", 1], [outcome.stdout, report.failures.grep(/died of Mute at script.rb:3/).size]
  end
end
