"""The two games that come with slapkit. They use only its public names, as your app would."""
