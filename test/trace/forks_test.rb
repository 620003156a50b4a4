# frozen_string_literal: true

require_relative "recorder_case"

class ForksTest < RecorderCase
  parallelize_me!

  def test_children_write_their_own_files_from_inside_the_open_regions
    record_script! <<~RUBY, "--trace"
      Clverbs.region(:before) {}
      Clverbs.region(:outer) do
        2.times { Process.wait(fork { 5.times { Clverbs.region(:child) {} } }) }
        Clverbs.region(:parent) {}
      end
    RUBY

    assert_equal({ "before" => 1, "outer" => 3, "outer > child" => 10, "outer > parent" => 1 }, paths)
    assert_equal [timeline.profile.dig(:origin, :pid)] * 2, children.map { timeline(_1).profile[:origin][:parent_pid] }
    assert_all_whole 2
  end

  def test_a_child_leaves_the_regions_and_the_recording_that_its_parent_entered
    assert_success run_ruby("-C", scratch, "-rclverbs", "-e", <<~RUBY)
      Clverbs.record("run", trace: true) do
        pid = Clverbs.region(:forking) { fork }
        Clverbs.region(pid ? :parent : :child) { Process.wait if pid }
      end
    RUBY

    assert_equal({ "forking" => 2, "parent" => 1, "child" => 1 }, paths)
    assert_all_whole 1
  end

  def test_a_thread_forks_a_child_that_forks_again
    record_script! <<~RUBY, "--trace", "--ruby"
      def spawn_and_wait(&) = Process.wait(fork(&))
      def leaf = nil
      Thread.new { spawn_and_wait { spawn_and_wait { leaf } } }.join
    RUBY

    assert_equal 1, paths["Object#spawn_and_wait > Object#spawn_and_wait > Object#leaf"]
    assert_all_whole 2
  end

  def test_another_librarys_fork_hook_ends_in_the_child_too
    assert_success run_ruby("-C", scratch, "-rclverbs", "-e", <<~RUBY)
      Process.singleton_class.prepend(Module.new { def _fork = super.itself })
      def leaf = nil
      def split = fork ? Process.wait : leaf
      Clverbs.record("run", ruby: true, trace: true) { split }
    RUBY

    assert_equal 1, paths["Object#split > Object#leaf"]
    assert_all_whole 1
  end

  def test_a_spawned_ruby_is_not_recorded
    record_script! "system(RbConfig.ruby, '-I#{ROOT}/lib', '-rclverbs', '-e', 'Clverbs.region(:x) {}', exception: true)"

    assert_empty paths
    assert_equal %w[rank-0.events rank-0.json], Dir.children(folder).sort
  end

  def test_what_follows_a_failed_exec_is_recorded
    outcome = record_script! <<~RUBY, "--trace", "--ruby"
      Clverbs.region(:before) do
        exec "./missing"
      rescue Errno::ENOENT
        print "missing"
      end
      Clverbs.region(:after) {}
    RUBY

    assert_equal ["missing", { "before" => 1, "after" => 1 }], [outcome.stdout, paths.slice("before", "after")]
    refute_predicate report.recording, :partial?
  end

  def test_a_daemon_is_recorded_though_it_leaves_the_folder
    record_script! <<~RUBY
      reader, writer = IO.pipe
      fork { Clverbs.region(:before) {}; Process.daemon; Clverbs.region(:after) {} }
      writer.close
      reader.read
    RUBY

    assert_equal({ "before" => 1, "after" => 1 }, paths)
    refute_predicate report.recording, :partial?
  end

  private

  def children = Dir.glob("rank-0.fork-*.json", base: folder).map { File.basename(_1, ".json") }

  def assert_all_whole(count)
    assert_equal count, children.size
    assert_empty report.recording.gaps
    ["rank-0", *children].each { |stem| assert_trace_matches_profile stem }
  end
end
