# frozen_string_literal: true

require "json"
require_relative "verbs_case"

# Each problem, brought about on the real parts. That changes the machine, so it is done only in the guest.
class ProblemsTest < VerbsCase
  # With the right to read any file, since the checkout may be in a private home.
  NOBODY = %w[setpriv --reuid=65534 --regid=65534 --clear-groups
              --inh-caps=+dac_read_search --ambient-caps=+dac_read_search].freeze
  LOW_MEMLOCK = %w[prlimit --memlock=65536].freeze

  def setup
    super
    skip "this changes the machine; run it with bin/rdma-vm" unless ENV["RDMA_VM"]
  end

  def test_a_low_memlock_limit_binds_an_ordinary_user
    report = probe_under(*NOBODY, *LOW_MEMLOCK)

    assert report[:available]
    assert_problem report, "low_memlock", /only 64 KiB/, /ulimit -l/
  end

  def test_a_low_memlock_limit_does_not_bind_root
    assert_empty probe_under(*LOW_MEMLOCK)[:problems]
  end

  def test_a_device_file_that_is_closed_to_the_user
    private_copy = "cp -a /dev/infiniband /dev/shm/own && mount --bind /dev/shm/own /dev/infiniband"
    report = probe_after("mount -t tmpfs none /dev/shm && #{private_copy} && chmod 600 /dev/infiniband/*", *NOBODY)

    assert_equal [false, ["rxe0"]], [report[:available], report[:devices].map { _1[:name] }]
    assert_problem report, "no_permission", %r{/dev/infiniband/uverbs0.*rxe0}, /chmod/
  end

  def test_a_container_that_was_not_given_the_device_file
    assert_problem probe_after("mount -t tmpfs none /dev/infiniband"), "no_device_file", /uverbs0.*rxe0/, /--device/
  end

  def test_a_missing_provider
    assert_problem probe_after("mount -t tmpfs none /etc/libibverbs.d"), "no_provider", /rxe0/, /ibverbs-providers/
  end

  def test_a_missing_library
    library = File.read("/proc/self/maps")[%r{/\S+/libibverbs\.so\S*}]

    assert_problem probe_after("mount --bind /dev/null #{library}"), "no_library", /libibverbs/, /libibverbs1/
  end

  def test_a_port_that_is_down_until_its_interface_comes_up
    with_spare_device do
      probe = RDMA.probe
      spare = probe.devices.find { |device| device.name == "spare0" }

      assert_equal [true, :down], [probe.available?, spare.port(1).state]
      assert_problem probe.to_h, "port_down", /spare0 port 1/, /ip link set idle0 up/

      assert_success run_command(*%w[ip link set idle0 up])
      assert_eventually("the same Device sees it come up") { spare.active? }
      assert_empty RDMA.probe.problems
    end
  end

  private

  def with_spare_device
    assert_success run_command(*%w[ip link add idle0 type dummy])
    assert_success run_command(*%w[rdma link add spare0 type rxe netdev idle0])
    yield
  ensure
    run_command(*%w[rdma link delete spare0])
    run_command(*%w[ip link delete idle0])
  end

  # The mounts are the child's alone.
  def probe_after(mounts, *launcher)
    probe_under("unshare", "-m", "sh", "-c", %(#{mounts} && exec "$@"), "sh", *launcher)
  end

  def probe_under(*launcher)
    outcome = run_ruby("--disable-gems", "#{ROOT}/exe/clverbs", "rdma", "--json", launcher:)
    refute_empty outcome.stdout, outcome.to_s
    JSON.parse(outcome.stdout, symbolize_names: true)
  end

  def assert_problem(report, kind, message, fix)
    assert_equal [kind], report[:problems].map { _1[:kind] }
    assert_match message, report.dig(:problems, 0, :message)
    assert_match fix, report.dig(:problems, 0, :fix)
  end
end
