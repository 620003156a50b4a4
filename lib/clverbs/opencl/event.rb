# frozen_string_literal: true

module OpenCL
  # A command's progress, or a gate that the script opens itself. `wait` blocks until it has ended, and can be
  # interrupted.
  class Event
    include Handle

    info_table "event", "EVENT_"
    info_table "event_profiling", "", via: :profiling

    def command_execution_status = CommandExecutionStatus.new(once_stored(native_status))

    # No second object ever stands for the same command, though several may share a driver's event.
    def ==(other) = equal?(other)
    alias eql? ==

    # Whether the command has ended well. Like `wait`, it raises if what a read brought could not be stored.
    def complete? = native_status.zero?.tap { |has_ended| host_copy&.check_stored if has_ended }

    # Waits for the command, and gives its seconds on the device. Its queue must be profiling, unless it was enqueued
    # inside OpenCL.measure or a recording.
    def duration
      nanoseconds = wait.then { native_measured_duration }
      return nanoseconds / 1e9 if nanoseconds
      return (profiling_command_end - profiling_command_start) / 1e9 if profiled?

      raise Error.for(PROFILING_INFO_NOT_AVAILABLE, "this command was not timed. Enqueue it inside OpenCL.measure, " \
                                                    "or on a queue with CommandQueue::PROFILING_ENABLE")
    end

    # Ends a user event: with `COMPLETE`, or with a negative status, which cancels the commands that wait for it.
    def set_user_event_status(status) # rubocop:disable Naming/AccessorMethodName -- the specification's name
      native_set_status(Integer(status))
      self
    end
    alias set_status set_user_event_status

    # Calls the block once, on a Ruby thread, as `|event, status, user_data|`, when the command reaches `status` or
    # fails.
    def set_event_callback(status = COMPLETE, options = nil, &block)
      raise ArgumentError, "a callback needs a block" unless block
      return set_event_callback(COMPLETE, status, &block) if status.is_a?(Hash)

      user_data = Options.check(options, %i[user_data])[:user_data]
      handler = ->(reached) { block.call(self, once_stored(reached), user_data) }
      Dispatcher.register(handler) { |token| native_watch(Integer(status), token) }
      self
    end
    alias set_callback set_event_callback

    private

    # The HostCopy that the command writes to, if any.
    attr_accessor :host_copy

    # A read whose bytes could not be stored has failed, whatever the driver says.
    def once_stored(status) = host_copy&.failure ? INVALID_HOST_PTR : status

    def profiled? = command_queue&.properties&.include?(CommandQueue::PROFILING_ENABLE)
    def read_profiling(row) = row.read(self) { |id| native_query_profile(id) }
    def inspect_summary = "#{command_type} (#{command_execution_status})"
  end
end
