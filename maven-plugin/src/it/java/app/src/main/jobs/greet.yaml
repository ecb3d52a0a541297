java: {main: app.Greet, args: ["it's here"]}
