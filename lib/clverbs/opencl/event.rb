# frozen_string_literal: true

module OpenCL
  # A command's progress, or a gate that the script opens itself. `wait` blocks until it has ended, and can be
  # interrupted.
  class Event
    include Handle

    info_table "event", "EVENT_"
    info_table "event_profiling", "", via: :profiling

    def command_execution_status = CommandExecutionStatus.new(native_status)

    # No second object ever stands for the same command, though several may share a driver's event.
    def ==(other) = equal?(other)
    alias eql? ==

    # Whether the command has ended well.
    def complete? = native_status.zero?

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
      handler = ->(reached) { block.call(self, reached, user_data) }
      Dispatcher.expect(handler) { |token| native_watch(Integer(status), token) }
      self
    end
    alias set_callback set_event_callback

    private

    def read_profiling(row) = row.read(self) { |id| native_query_profile(id) }
    def inspect_summary = "#{command_type} (#{command_execution_status})"
  end
end
