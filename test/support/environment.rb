# frozen_string_literal: true

# Environment variables for the length of a block. A nil value unsets one.
module Environment
  module_function

  def with_env(env)
    before = ENV.to_h
    ENV.update(env)
    yield
  ensure
    ENV.replace(before)
  end
end
