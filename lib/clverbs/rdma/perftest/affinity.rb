# frozen_string_literal: true

module RDMA
  module Perftest
    # Keeps the thread of one end near its adapter while it runs. The buffers and queues are made afterwards, and the
    # kernel takes their pages from the node of the CPU that first touches them.
    class Affinity
      # The ids of the threads that are bound now, each by its own Affinity.
      BOUND = {} # rubocop:disable Style/MutableConstant

      # The NUMA node of the CPUs that the thread was bound to. Nil if it was left alone, or they are on several.
      attr_reader :numa_node

      def initialize(settings, system = Sysfs.new("/sys/devices/system"))
        @settings = settings
        @system = system
        @thread = Thread.current.native_thread_id
      end

      # `nearest` is the adapter's NUMA node, if it has one.
      def bind(nearest)
        if @settings.pin_cores
          demand(@settings.pin_cores, "pin_cores")
        elsif @settings.numa_node
          demand(cpus_of_node(@settings.numa_node), "numa_node #{@settings.numa_node}", every: false)
        elsif nearest && !@settings.disable_numa && !narrowed?
          narrow(cpus("node/node#{nearest}/cpulist"))
        end
      end

      # Threads that began meanwhile, such as a GPU driver's, have inherited the binding, and are freed too.
      def release
        return unless @before

        heirs = (threads - @elders - BOUND.keys).select { |thread| attempt { Traffic.affinity(thread) } == @cpus }
        [@thread, *heirs].each { |thread| attempt { Traffic.set_affinity(thread, @before) } }
        BOUND.delete(@thread)
        @before = nil
      end

      private

      # By taskset, numactl, a launcher or a control group.
      def narrowed? = (cpus("cpu/online") - Traffic.affinity(@thread)).any?

      def demand(wanted, what, every: true)
        narrow(wanted)
        lacking = wanted - @cpus.to_a
        return if every ? lacking.empty? : @cpus

        raise Error.new("#{what} needs CPUs that are absent, or closed to this process: #{lacking.join(", ")}",
                        "It was started on #{@before.join(", ")}.")
      end

      def narrow(wanted)
        @elders = threads
        @before = Traffic.affinity(@thread)
        BOUND[@thread] = true
        @cpus = attempt { Traffic.set_affinity(@thread, wanted).then { Traffic.affinity(@thread) } }
        @numa_node = @cpus && nodes.find { |node| (@cpus - cpus("node/node#{node}/cpulist")).empty? }
      end

      def cpus_of_node(node)
        found = cpus("node/node#{node}/cpulist")
        return found if found.any?

        raise Error, "numa_node #{node} is absent or has no CPUs: this machine's nodes are #{nodes.inspect}"
      end

      def nodes = @system["node"].children.grep(/\Anode\d+\z/).map { |name| name[/\d+/].to_i }.sort
      def threads = Sysfs.new("/proc/self/task").children.map(&:to_i)

      # The kernel writes a list as 0-3,8.
      def cpus(file)
        @system.read(file).to_s.scan(/(\d+)(?:-(\d+))?/).flat_map { |first, last| [*first.to_i..(last || first).to_i] }
      end

      # A thread may have ended, and a node may have no CPU for us.
      def attempt
        yield
      rescue RDMA::Error
        nil
      end
    end
    private_constant :Affinity
  end
end
